# shellcheck shell=bash
# Sourced by the command's launcher: turns a bound on the whole process into the JVM's limits.

# Sets $limit to the bytes that this machine has, or that a container or a service is allowed of them.
# $1 is the folder that holds proc/ and sys/.
find_limit() {
  local kilobytes controllers group file allowed
  if [[ ! -r $1/proc/meminfo ]]; then
    limit=$(/usr/sbin/sysctl -n hw.memsize)
    return
  fi
  read -r _ kilobytes _ <"$1/proc/meminfo"
  limit=$((kilobytes * 1024))
  [[ -r $1/proc/self/cgroup ]] || return 0
  while IFS=: read -r _ controllers group; do
    [[ -z $controllers || $controllers == memory ]] || continue
    # Any group above ours may hold the limit, and a container sees its own at the top.
    while :; do
      for file in "$1/sys/fs/cgroup"{"$group/memory.max","/memory$group/memory.limit_in_bytes"}; do
        if [[ -r $file ]] && read -r allowed <"$file" && [[ $allowed != max ]] && ((allowed < limit)); then
          limit=$allowed
        fi
      done
      [[ $group == */* ]] || break
      group=${group%/*}
    done
  done <"$1/proc/self/cgroup"
}

# Prints the bytes in a size such as 1.5G, or 0 if it is malformed: the command itself reports that.
bytes_in() {
  LC_ALL=C awk 'BEGIN {
    size = tolower(ARGV[1]); gsub(/[_ ]/, "", size)
    match(size, /^[0-9.]+(e[+]?[0-9]+)?/)
    unit = substr(size, RLENGTH + 1)
    power = unit == "" ? 0 : index("kmgt", substr(unit, 1, 1))
    bytes = substr(size, 1, RLENGTH) * (unit ~ /i/ ? 1024 : 1000) ^ power
    printf "%.0f", (bytes < 1e18 ? bytes : 1e18)
  }' "$1"
}

# Whether $1 is a Parquet file, or a folder or glob that holds one by that name or as the first file found.
names_parquet() {
  local start= found
  if [[ $1 == *parquet* ]]; then
    return 0
  elif [[ -f $1 ]]; then
    [[ -r $1 && $1 != /dev/* ]] || return 1
    IFS= read -r -d '' -n 4 start <"$1" || true
    [[ $start == PAR1 ]]
    return
  elif [[ -d $1 ]]; then
    found=$(find "$1/" -type f ! -name '[._]*' 2>/dev/null) || true
  elif [[ $1 == *[*?[]* ]]; then
    found=$(compgen -G "$1") || true
  else
    return 1
  fi
  start=${found%%$'\n'*}
  [[ $found == *.parquet* ]] || { [[ -e $start && $start != "$1" ]] && names_parquet "$start"; }
}

# A young generation of $1 MiB in which pages of values can die.
use_young() {
  options+=("-Xmn$1m" -XX:SurvivorRatio=2 -XX:PretenureSizeThreshold=8m "-Dbitsieve.heap.young=$1")
}

# Adds to $options the heap for the command $1, given --memory $2, which may be empty, and $limit.
# $3 may ask for a young generation of so many MiB, for a library that has native buffers too.
size_heap() {
  local least=128000000 usual=1000000000 room=$((limit * 4 / 5)) budget=0 young=${3-} heap
  [[ -z $2 ]] || budget=$(bytes_in "$2")
  if ((budget > limit)); then
    fail 2 "--memory is $2, but this machine or container has $((limit / 1000000))M. Ask for less, or leave it out."
  elif ((budget >= least)); then
    :
  elif ((room < usual)); then
    budget=$((room < least ? least : room))
  elif [[ $1 == lines ]]; then
    budget=$usual
  else
    options+=(-XX:MaxRAMPercentage=50 -Xmn16m)
    [[ -z $young ]] || { use_young "$young"; options+=("-Xms$((young + 64))m"); }
    return
  fi
  # The JVM's own needs come off the top. The smallest budgets have no room for its optimising compiler.
  local mebibytes=$((budget >> 20))
  if ((mebibytes < 230)); then
    [[ $1 != bloom ]] || mebibytes=$((mebibytes - 6)) # a sweep loads the classes of its table
    [[ -z $young ]] || mebibytes=$((mebibytes - 20))
    options+=("-Xmx$((mebibytes - 66))m" -Xms16m -Xmn4m -XX:TieredStopAtLevel=1)
  else
    heap=$((mebibytes * 98 / 100 - 136))
    if [[ -n $young ]]; then
      options+=("-XX:MaxDirectMemorySize=$((heap / 8 + 24))m")
      heap=$((heap - heap / 8))
    fi
    options+=("-Xmx${heap}m" "-Xms$((heap < 1024 ? heap : 1024))m" -Xmn8m)
    [[ -z $young ]] || ((heap < 600)) || use_young "$young"
  fi
}
