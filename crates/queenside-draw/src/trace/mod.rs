//! A page that replays a search.
