import sys

# Where PYTHONDONTWRITEBYTECODE is set, as in many containers, every run and worker would compile all afresh.
sys.dont_write_bytecode = False
