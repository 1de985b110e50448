//! Folders of recordings.
