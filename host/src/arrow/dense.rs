//! An array of any rank over Arrow's memory.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{ArrayRef, BooleanArray, PrimitiveArray};

use crate::Result;
use crate::batch::check_shape;
use crate::batch::values::{AnyVec, same_slice};
use crate::dtype::Element;
use crate::tensor::{HeapTensor, Tensor, TensorView};

/// Flat Arrow values in C order, with a shape. They may have any type, and nulls.
#[derive(Clone, Debug)]
pub struct Dense {
    pub(super) values: ArrayRef,
    pub(super) shape: Vec<usize>,
}

impl Dense {
    /// These values in this shape.
    ///
    /// # Errors
    /// When the shape does not match the number of values.
    pub fn new(values: ArrayRef, shape: &[usize]) -> Result<Self> {
        check_shape(values.len(), shape).map(|()| Self { values, shape: shape.to_vec() })
    }

    /// The values, in C order.
    pub fn values(&self) -> &ArrayRef {
        &self.values
    }

    /// The size of each axis.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// A view of the same memory, if it holds numbers of type `T` without nulls. Packed booleans have none.
    pub fn as_tensor<T: Element>(&self) -> Option<TensorView<'_, T>> {
        let values = numbers(&self.values).filter(|_| self.values.null_count() == 0)?;
        Tensor::from_dims(values, &self.shape).ok()
    }
}

impl PartialEq for Dense {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && *self.values == *other.values
    }
}

/// Takes the tensor's memory over. Only booleans are copied, to pack them.
impl<T: Element> From<HeapTensor<T>> for Dense {
    fn from(tensor: HeapTensor<T>) -> Self {
        let (shape, mut values) = (tensor.dims().to_vec(), AnyVec::default());
        *values.typed() = tensor.into_storage();
        Self { values: into_arrow(values), shape }
    }
}

macro_rules! primitives {
    ($($variant:ident $arrow:ident),*) => {
        pub(super) fn into_arrow(values: AnyVec) -> ArrayRef {
            match values {
                AnyVec::Bool(values) => Arc::new(BooleanArray::from(values)),
                $(AnyVec::$variant(values) => Arc::new(PrimitiveArray::<$arrow>::new(values.into(), None)),)*
            }
        }

        fn numbers<T: Element>(array: &ArrayRef) -> Option<&[T]> {
            None$(.or_else(|| same_slice(array.as_primitive_opt::<$arrow>()?.values())))*
        }
    };
}

primitives!(
    I8 Int8Type, I16 Int16Type, I32 Int32Type, I64 Int64Type, U8 UInt8Type, U16 UInt16Type, U32 UInt32Type,
    U64 UInt64Type, F32 Float32Type, F64 Float64Type
);
