//! Decodes pictures.
