"""Ray's tensor types and its serializer. No cluster is started."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import ray.cloudpickle
from ray.data.extensions import ArrowTensorArray, TensorArray
from ray.data.util.data_batch_conversion import _convert_batch_type_to_numpy

from skewless import ArrayDataAdapter, DataType, convert_batch_type_to_pandas, convert_pandas_to_batch_type
from support import assert_same_bits, speech

CUBE = np.arange(24, dtype=np.float32).reshape(4, 2, 3)
UNEVEN = [CUBE[0], CUBE[1, :1], CUBE[2]]


def rows_of(batch):
    return [row.tolist() for row in convert_pandas_to_batch_type(convert_batch_type_to_pandas(batch), DataType.NUMPY)]


@pytest.mark.parametrize("rows", [CUBE, CUBE > 7, UNEVEN], ids=["fixed", "booleans", "variable"])
def test_rays_columns_are_read(rows):
    expected, table = [row.tolist() for row in rows], pa.table({"x": ArrowTensorArray.from_numpy(rows)})
    assert table["x"].type.extension_name.startswith("ray.")
    assert rows_of(table) == rows_of(pd.DataFrame({"x": TensorArray(rows)})) == expected
    assert rows_of(table[1:]) == expected[1:]
    assert next(ArrayDataAdapter(table["x"]).get_numpy_iterator())[2].tolist() == expected[2]


def test_ray_reads_our_columns():
    table = convert_pandas_to_batch_type(convert_batch_type_to_pandas({"x": CUBE, "n": np.arange(4)}), DataType.ARROW)
    np.testing.assert_array_equal(_convert_batch_type_to_numpy(table)["x"], CUBE, strict=True)


def test_a_pipeline_survives_rays_serializer(mfcc):
    task = ray.cloudpickle.loads(ray.cloudpickle.dumps(lambda batch: {"features": mfcc(batch["audio"])}))
    assert_same_bits(task({"audio": speech()[None]})["features"][0], mfcc(speech()))
