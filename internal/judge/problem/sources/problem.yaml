# No licence is claimed: the problem is not ours, though this wording of it is.
name: Board Game
source: HDU Online Judge, problem 3034
limits:
  memory: @MEBIBYTES@
#ifdef MOVES
validation: custom
#endif
