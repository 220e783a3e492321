from dunkel.settings import *  # noqa: F403
