"""Save on notice under JAX and Orbax. The recipe was tried with Orbax 0.12.13 in one process.

JAX's own handler has Orbax save on SIGTERM, but it reads no notice and does not exit.
"""

import numpy
import orbax.checkpoint as ocp
from jax.experimental.multihost_utils import process_allgather
from save_on_notice import SaveOnNotice


def train(state, train_one_step, manager, first_step, last_step):
    """Call this after `jax.distributed.initialize()`, so that SaveOnNotice takes the signal over."""
    notice = SaveOnNotice(lambda value: process_allgather(numpy.int32(value)).max(), every=10)
    for step in range(first_step, last_step):
        state = train_one_step(state)
        asked = notice.should_save(step)
        manager.save(step, args=ocp.args.StandardSave(state), force=asked)
        if asked:
            manager.wait_until_finished()  # Orbax saves in the background.
            notice.exit_if_terminated()
    return state
