//! The counting kernel for graphics cards.
