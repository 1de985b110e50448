//! Drawing batches from a column in place.

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type,
    UInt32Type, UInt64Type,
};
use arrow_array::{Array as _, ArrayRef, ArrowPrimitiveType};
use arrow_schema::DataType;

use super::tensors::Tensors;
use crate::batch::values::AnyVec;
use crate::batch::{Array, Layout, Leaf, look_ahead};
use crate::dtype::{DType, Element};
use crate::{Error, ErrorKind, Result};

type Append = fn(&Chunks, &[usize], &mut AnyVec);

/// A leaf over `chunks`, of which there is at least one.
pub(super) fn new(chunks: Vec<Tensors>) -> Result<Leaf<'static>> {
    let (dtype, append) = element_type(chunks[0].chunk.values.data_type())?;
    if let Some(row) = chunks.iter().find_map(|tensors| Some(tensors.first_row + tensors.chunk.first_null()?)) {
        return Err(Error::new(ErrorKind::InvalidValue, format!("row {row} is null or holds a null"))
            .with_help("fill the nulls in, or leave their rows out"));
    }
    let (layout, row_shape) = match chunks[0].fixed_shape() {
        Some(shape) => (Layout::Dense, shape),
        None if chunks[0].rank == 0 => (Layout::Dense, Vec::new()),
        None => (Layout::Ragged, ragged_shape(&chunks)?),
    };
    let shape = [&[chunks.iter().map(|tensors| tensors.chunk.len).sum()], &*row_shape].concat();
    let chunks = Chunks(chunks);
    Ok(Leaf::new(layout, dtype, shape, move |rows: &[usize], out: &mut Array| {
        if layout == Layout::Ragged {
            out.set_lengths(rows.iter().map(|&row| chunks.find(row)).map(|(tensors, row)| tensors.length(row)));
        }
        append(&chunks, rows, &mut out.values);
        Ok(())
    }))
}

fn element_type(data_type: &DataType) -> Result<(DType, Append)> {
    fn numbers<P: ArrowPrimitiveType<Native: Element>>() -> (DType, Append) {
        (P::Native::DTYPE, Chunks::append_numbers::<P>)
    }
    Ok(match data_type {
        DataType::Boolean => (DType::Bool, |chunks, rows, out| {
            chunks.append_each(rows, out, AsArray::as_boolean, |bits, index| bits.value(index));
        }),
        DataType::Float16 => (DType::F32, |chunks, rows, out| {
            chunks.append_each(rows, out, AsArray::as_primitive::<Float16Type>, |v, index| v.value(index).to_f32());
        }),
        DataType::Float32 => numbers::<Float32Type>(),
        DataType::Float64 => numbers::<Float64Type>(),
        DataType::Int8 => numbers::<Int8Type>(),
        DataType::Int16 => numbers::<Int16Type>(),
        DataType::Int32 => numbers::<Int32Type>(),
        DataType::Int64 => numbers::<Int64Type>(),
        DataType::UInt8 => numbers::<UInt8Type>(),
        DataType::UInt16 => numbers::<UInt16Type>(),
        DataType::UInt32 => numbers::<UInt32Type>(),
        DataType::UInt64 => numbers::<UInt64Type>(),
        _ => {
            let message = format!("row 0 holds {data_type}, but a batch holds only numbers and booleans");
            return Err(
                Error::new(ErrorKind::Unsupported, message).with_help("encode the column as numbers, or leave it out")
            );
        }
    })
}

/// The longest row's length, then the shape that all items share.
fn ragged_shape(chunks: &[Tensors]) -> Result<Vec<usize>> {
    let mut shapes = chunks.iter().flat_map(Tensors::shapes).flatten();
    let mut longest = shapes.next().unwrap_or_else(|| chunks[0].empty_shape());
    for (row, shape) in (1..).zip(shapes) {
        if shape[1..] != longest[1..] {
            let message = format!("row {row} has items of shape {:?}, but row 0 has {:?}", &shape[1..], &longest[1..]);
            return Err(Error::new(ErrorKind::Unsupported, message)
                .with_help("in a batch only a row's first axis may vary: pad or resize the others"));
        }
        longest[0] = longest[0].max(shape[0]);
    }
    Ok(longest)
}

struct Chunks(Vec<Tensors>);

impl Chunks {
    /// The chunk that has this row, and the row's number there.
    fn find(&self, row: usize) -> (&Tensors, usize) {
        let tensors = &self.0[self.0.partition_point(|tensors| tensors.first_row <= row) - 1];
        (tensors, row - tensors.first_row)
    }

    fn append_numbers<P: ArrowPrimitiveType<Native: Element>>(&self, rows: &[usize], out: &mut AnyVec) {
        if self.0[0].is_permuted() {
            return self.append_each(rows, out, AsArray::as_primitive::<P>, |values, index| values.value(index));
        }
        out.append(look_ahead(rows, |row| {
            let (Tensors { chunk, .. }, row) = self.find(row);
            &chunk.values.as_primitive::<P>().values()[chunk.span(row..row + 1)]
        }));
    }

    /// The slower way, for rows that are not a run of Rust values.
    fn append_each<A, T: Element>(
        &self,
        rows: &[usize],
        out: &mut AnyVec,
        downcast: impl Fn(&ArrayRef) -> &A,
        get: impl Fn(&A, usize) -> T,
    ) {
        let mut positions = Vec::new();
        for (tensors, row) in rows.iter().map(|&row| self.find(row)) {
            let values = downcast(&tensors.chunk.values);
            tensors.push_positions(row, &mut positions);
            out.extend(positions.drain(..).map(|position| get(values, position)));
        }
    }
}
