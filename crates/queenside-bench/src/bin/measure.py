"""The search of `queenside measure N`, as a textbook writes it. Prints the number of nodes."""

import sys


def count_nodes(n):
    columns, rising, falling = set(), set(), set()

    def search(row):
        nodes = 1
        if row == n:
            return nodes
        for column in range(n):
            if column in columns or row + column in rising or row - column in falling:
                continue
            columns.add(column)
            rising.add(row + column)
            falling.add(row - column)
            nodes += search(row + 1)
            columns.remove(column)
            rising.remove(row + column)
            falling.remove(row - column)
        return nodes

    return search(0)


print(count_nodes(int(sys.argv[1])))
