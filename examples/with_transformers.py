"""Save on notice under Transformers. The recipe was tried with Transformers 5.27.1 on two CPU ranks.

Leave `enable_jit_checkpoint` off. With it, each rank saves at a step of its own after SIGTERM, and `train()` returns
as if it had finished. Resume with `trainer.train(resume_from_checkpoint=True)` once a checkpoint exists.
"""

import transformers
from save_on_notice import SaveOnNotice


class SaveOnNoticeCallback(transformers.TrainerCallback):
    def __init__(self, all_reduce_max):
        self.all_reduce_max = all_reduce_max

    def on_train_begin(self, args, state, control, **kwargs):
        self.notice = SaveOnNotice(self.all_reduce_max, every=10)

    def on_step_end(self, args, state, control, **kwargs):
        control.should_save |= self.notice.should_save(state.global_step)

    def on_save(self, args, state, control, **kwargs):
        self.notice.exit_if_terminated()
