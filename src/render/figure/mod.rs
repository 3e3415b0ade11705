//! Figures for books and web pages.
