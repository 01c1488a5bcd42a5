# shellcheck shell=bash
# Sourced by the command's launcher: fits the JVM's compilers to a job, from whose time theirs is taken.

# Sets $length to short, middling or long, by the inputs among these arguments. Only uncompressed files can be
# known to be short. A wrong guess costs time, and nothing else.
judge_length() {
  local argument previous='' start files=() bytes=0
  length=short
  for argument; do
    if [[ $previous == -o || $previous == --output || $previous == --scratch ]]; then
      :
    elif [[ $argument == generate:* ]]; then
      length=long
      return
    elif [[ -f $argument && -r $argument && $argument != /dev/* ]] && ((${#files[@]} < 16)); then
      files+=("$argument")
      # Packed formats have a NUL among their first bytes, or else start as bzip2 does.
      if { IFS= read -r -d '' -n 64 start <"$argument" && ((${#start} < 64)); } || [[ $start == BZh* ]]; then
        length=middling
      fi
    elif [[ $argument == - || -e $argument || $argument == *[*?[]* ]]; then
      length=middling
    fi
    previous=$argument
  done
  ((${#files[@]} == 0)) || read -r bytes _ <<<"$(wc -c -- "${files[@]}" | tail -n 1)"
  if ((bytes > 3000000000)); then
    length=long
  elif ((${#files[@]} == 0 || bytes > 120000000)); then
    length=middling
  fi
}

# Adds to $options, given the command's arguments. A sweep is left alone, since it times the library as programs run it.
tune_compiler() {
  local length=long
  [[ ${1-} == lines || ${1-} == ints || "${1-} ${2-}" =~ ^bloom\ (build|query)$ ]] || return 0
  [[ $1 != lines ]] || judge_length "${@:3}"
  if [[ $length == short ]]; then
    options+=(-XX:TieredStopAtLevel=1) # the job would be over before the optimising compiler had paid
    return
  fi
  # What runs once a block, such as the JDK's I/O, gains nothing from being inlined whole.
  options+=(-XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9 -XX:Tier4InvocationThreshold=50000 -XX:Tier4CompileThreshold=50000
    -XX:Tier3MinInvocationThreshold=2 -XX:Tier4MinInvocationThreshold=3)
  # Unrolling and splitting loops over lines gains a tenth, which takes some seconds to pay.
  [[ $length == long ]] || options+=(-XX:LoopUnrollLimit=0 -XX:-LoopUnswitching -XX:-PartialPeelLoop -XX:-RangeCheckElimination)
}
