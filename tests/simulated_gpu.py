"""A stand-in for a GPU: its tensors compute on the CPU, but obey CUDA's rules on mixing devices.

It also counts the operations that would make the host wait. It cannot show what CUDA's own kernels
accept, how they round, or how fast they are.
"""

import sys
from collections import Counter

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

DEVICE, CPU = torch.device("meta"), torch.device("cpu")
INDEXING = {"index", "index_put", "index_put_", "_index_put_impl_"}
# The host needs a value to go on: the result itself, or its size.
WAITING = {"_local_scalar_dense", "nonzero", "bincount", "_unique2", "unique_consecutive", "equal"}


class OnDevice(torch.Tensor):
    @staticmethod
    def __new__(cls, inner):
        made = torch.Tensor._make_wrapper_subclass(
            cls,
            inner.shape,
            inner.stride(),
            inner.storage_offset(),
            dtype=inner.dtype,
            device=DEVICE,
        )
        made.inner = inner
        return made

    __torch_function__ = torch._C._disabled_torch_function_impl

    @classmethod
    def __torch_dispatch__(cls, func, types, args=(), kwargs=None):
        raise AssertionError("a tensor outlived its device")

    def tolist(self):
        return self.cpu().tolist()

    def numpy(self, force=False):
        assert force, "numpy() needs a tensor on the CPU"
        return self.detach().cpu().numpy()


class Literals(TorchFunctionMode):
    """Tensors from Python's values would be built without them on the meta device."""

    def __torch_function__(self, func, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if func is torch.Tensor.new_tensor and isinstance(args[0], OnDevice):
            return torch.tensor(args[1], dtype=args[0].dtype).to(DEVICE)
        if func in (torch.tensor, torch.as_tensor) and kwargs.get("device") == DEVICE:
            return func(*args, **kwargs | {"device": CPU}).to(DEVICE)
        return func(*args, **kwargs)


class SimulatedGPU(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.waits = Counter()  # by the line of graphbench that caused them

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), func.overloadpacket.__name__
        tensors = [each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor)]
        there = {id(each.inner): each for each in tensors if isinstance(each, OnDevice)}
        asked = kwargs.get("device")
        lands = bool(there) if asked is None else asked == DEVICE
        if not there and not lands:
            return func(*args, **kwargs)

        mixed = any(each.is_cpu and each.dim() for each in tensors)
        if there and mixed and name != "copy_" and not (name in INDEXING and args[0].is_meta):
            raise RuntimeError(f"{name} got tensors on both devices")
        if (
            name in WAITING
            or (name in ("_to_copy", "copy_", *INDEXING) and (mixed or not lands))
            or (name in INDEXING and _by_mask(name, args))
            or (func is torch.ops.aten.repeat_interleave.Tensor and not kwargs.get("output_size"))
        ):
            self.waits[_caller()] += 1

        if asked is not None:
            kwargs["device"] = CPU
        inner = tree_map(lambda v: v.inner if isinstance(v, OnDevice) else v, (args, kwargs))
        result = func(*inner[0], **inner[1])

        def placed(value):
            if not isinstance(value, torch.Tensor) or not lands or any(value is t for t in tensors):
                return value
            return there[id(value)] if id(value) in there else OnDevice(value)

        return tree_map(placed, result)


def _by_mask(name, args):
    """Setting a mask's places to one number is a masked fill, which does not wait."""
    masked = any(each is not None and each.dtype == torch.bool for each in args[1])
    return masked and (name == "index" or args[2].dim() > 0)


def _caller():
    frame = sys._getframe()
    while frame.f_back and not frame.f_globals["__name__"].startswith("graphbench."):
        frame = frame.f_back
    return f"{frame.f_globals['__name__']}:{frame.f_lineno}"
