"""`expert`: a learned instinct, checked by playing out the deals that fit what it has seen."""

from threadpoolctl import threadpool_limits

from scorepad.bots.expert.analysis import Analysis, Option, analyse, can_analyse
from scorepad.bots.expert.judgement import decide

__all__ = ["Analysis", "Option", "analyse", "can_analyse", "decide"]

# The matrices are small: more threads would only take cores from the people keeping score.
threadpool_limits(1, user_api="blas")
