# shellcheck shell=bash
# Sourced by the command's launcher: fits the JVM's compilers to a job on lines, from whose time theirs is taken.

# Whether the inputs among these arguments are all uncompressed files, and so short that the job would be over
# before the optimising compiler had paid for itself. A wrong guess costs time, and nothing else.
are_short_files() {
  local argument previous='' start files=() bytes
  for argument; do
    if [[ $previous == -o || $previous == --output || $previous == --scratch ]]; then
      :
    elif [[ $argument == - || $argument == generate:* || $argument == /dev/* ]]; then
      return 1
    elif [[ -f $argument && -r $argument ]] && ((${#files[@]} < 16)); then
      # Packed formats have a NUL among their first bytes, or else start as bzip2 does.
      IFS= read -r -d '' -n 64 start <"$argument" && ((${#start} < 64)) && return 1
      [[ $start != BZh* ]] || return 1
      files+=("$argument")
    elif [[ -e $argument || $argument == *[*?[]* ]]; then
      return 1
    fi
    previous=$argument
  done
  ((${#files[@]} > 0)) && read -r bytes _ < <(wc -c -- "${files[@]}" | tail -n 1) && ((bytes < 120000000))
}

# Adds to $options, given the arguments that follow the operation.
tune_compiler() {
  if are_short_files "$@"; then
    options+=(-XX:TieredStopAtLevel=1)
    return
  fi
  # Loops over lines gain nothing from being unrolled or split.
  options+=(-XX:LoopUnrollLimit=0 -XX:-LoopUnswitching -XX:-PartialPeelLoop -XX:-RangeCheckElimination)
  # Nor does what runs once a block, such as the JDK's I/O, gain from being inlined whole.
  options+=(-XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9 -XX:Tier4InvocationThreshold=50000 -XX:Tier4CompileThreshold=50000
    -XX:Tier3MinInvocationThreshold=2 -XX:Tier4MinInvocationThreshold=3)
}
