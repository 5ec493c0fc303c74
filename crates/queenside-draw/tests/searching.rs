//! Charts of studies, and pictures of search trees.

use queenside::Control;
use queenside::search::{Order, Search};
use queenside::study::{self, Study, Topic};
use queenside_draw::{chart, trace};

#[test]
fn every_chart_is_labelled_and_stays_on_its_page() {
    use Topic::*;
    let of_counting = [Pruning, Symmetry, ForwardChecking, Products, Ordering];
    for topic in
        [FirstSolution, Methods, LocalSearch, PhaseTransition].into_iter().chain(of_counting)
    {
        // Sizes with no solution give zeros and gaps, and a single size gives no range.
        for sizes in [1..=6, 3..=3] {
            let mut study = Study::new(topic).sizes(sizes).seed(0).runs(1);
            study.runs = study.runs.filter(|_| study.warning().is_ok());
            let table = study.run(&Control::new()).unwrap();
            let svg = chart::svg(&table).unwrap();
            let document = roxmltree::Document::parse(&svg).unwrap();
            let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
            let says = |words: &str| texts.iter().any(|text| text.trim() == words);
            assert!(says(&table.title));
            for chart in &table.charts {
                let scale = if chart.logarithmic { " (log scale)" } else { "" };
                assert!(says(chart.x_label) && says(&format!("{}{scale}", chart.y_label)));
                assert!(chart.series.iter().all(|series| says(&series.label)));
            }
            let lines = document.descendants().filter_map(|node| node.attribute("points"));
            let numbers =
                lines.flat_map(|points| points.split([' ', ',']).flat_map(str::parse::<f64>));
            assert!(numbers.into_iter().all(|at| (0.0..=1120.0).contains(&at)), "{topic:?}");
        }
    }
}

#[test]
fn even_an_empty_chart_becomes_a_png() {
    let run = queenside::find::Method::Construct.run(4, &queenside::Control::new()).unwrap();
    assert!(
        queenside_draw::png(&chart::svg(&study::history(&run)).unwrap())
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_tree_has_every_node_apart_from_the_others_and_on_the_slide() {
    let searches =
        (1..=6).map(Search::new).chain([Search::new(8).order(Order::Fewest).first(true)]);
    for search in searches {
        let (effort, record) =
            (search.measure(&Control::new()).unwrap(), search.trace(10_000).unwrap());
        let svg = trace::svg(&record);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let class = |node: &roxmltree::Node| node.attribute("class").unwrap_or_default().to_owned();
        let nodes =
            Vec::from_iter(document.descendants().filter(|node| class(node).starts_with("node")));
        let solutions = nodes.iter().filter(|node| class(node).ends_with("solution")).count();
        let place = |node: &roxmltree::Node| {
            let centre =
                ["cx", "cy"].map(|axis| node.attribute(axis).unwrap_or_default()).join(" ");
            let text = node.attribute("transform").unwrap_or(&centre);
            let mut numbers = text.split(['(', ' ', ')']).flat_map(str::parse::<f32>);
            [(); 2].map(|()| numbers.next().unwrap() as i32)
        };
        let places = std::collections::HashSet::<_>::from_iter(nodes.iter().map(place));
        assert_eq!((places.len() as u128, solutions as u128), (effort.nodes, effort.solutions));
        assert!(places.iter().all(|[x, y]| (0..1280).contains(x) && (0..720).contains(y)));
        assert!(svg.contains(&record.result));
    }
}

#[test]
fn a_huge_tree_is_a_small_file_and_its_words_stay_words() {
    let mut record = Search::new(8).pruning(false).trace(1_000_000).unwrap();
    record.result = "</text><script>".into();
    let svg = trace::svg(&record);
    assert!(svg.len() < 200_000 && roxmltree::Document::parse(&svg).is_ok());
}
