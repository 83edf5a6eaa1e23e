//! Each built-in champion does what its comments say.
