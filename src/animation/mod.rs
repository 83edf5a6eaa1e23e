//! Indexed frames to GIF, for both games.
