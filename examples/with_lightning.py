"""Save on notice under Lightning. The recipe was tried with Lightning 2.6.6 on two CPU ranks.

On SIGTERM, Lightning raises a SystemExit with no code, and by default saves nothing. This callback replaces its
handler. Resume with `trainer.fit(..., ckpt_path=NEWEST)`.
"""

import lightning
from save_on_notice import SaveOnNotice


class SaveOnNoticeCallback(lightning.Callback):
    def __init__(self, all_reduce_max):
        self.all_reduce_max = all_reduce_max

    def on_train_start(self, trainer, module):
        # Not sooner, as Lightning sets its own handler when `fit` begins.
        self.notice = SaveOnNotice(self.all_reduce_max, every=10)

    def on_train_batch_end(self, trainer, module, outputs, batch, batch_idx):
        if self.notice.should_save(trainer.global_step):
            trainer.save_checkpoint(f"{trainer.default_root_dir}/step-{trainer.global_step}.ckpt")
            self.notice.exit_if_terminated()
