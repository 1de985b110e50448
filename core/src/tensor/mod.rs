//! Tensors over inline, borrowed or heap storage.
