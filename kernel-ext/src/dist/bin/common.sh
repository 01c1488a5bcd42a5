# shellcheck shell=bash
# Sourced by both launchers, with $dist set: finds Java, and gives the options that they share.

fail() { printf 'bitsieve: %s\n' "$2" >&2; exit "$1"; }

[[ -f $dist/java-home ]] && JAVA_HOME=$(<"$dist/java-home")
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail 1 "needs Java 25. Put it on the PATH, or set JAVA_HOME."

require_java_25() {
  local said
  said=$("$java" -version 2>&1) || fail 1 "cannot start $java: $said"
  [[ $said =~ version\ \"(([0-9]+)[^\"]*) ]] || return 0
  ((BASH_REMATCH[2] >= 25)) ||
    fail 1 "needs Java 25, but $java is version ${BASH_REMATCH[1]}. Set JAVA_HOME to a JDK 25."
}

# Takes the options that match $1 out of the variables that every JVM reads, and keeps the rest.
overrule() {
  local variable pattern="^(.*[[:space:]])?$1([[:space:]].*)?\$"
  for variable in JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS; do
    while [[ ${!variable-} =~ $pattern ]]; do
      export "$variable=${BASH_REMATCH[1]}${BASH_REMATCH[2]}"
    done
    [[ ${!variable-} == *[![:space:]]* ]] || unset "$variable"
  done
}
overrule '-XX:[+]Use[A-Za-z0-9]+GC'

# Java decodes arguments and file names by the locale, which is ASCII if none is set or installed.
case $(locale charmap 2>&1) in
  ANSI_X3.4-1968 | US-ASCII | *' '*) export LC_ALL=C.UTF-8 ;;
esac

# Huge pages speed up random access.
options=(-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -XX:-UsePerfData -Xlog:disable
  -XX:+DisplayVMOutputToStderr -Djava.awt.headless=true --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)
# The start-up cache must hold no machine code: another CPU may share it, and JDK 25 does not check (JDK-8388703).
options+=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching)
# Nor its record of hot methods, which are those of start-up: compiling them only delays the job.
options+=(-XX:-AOTRecordTraining -XX:-AOTReplayTraining)

# Adds the JDK's ahead-of-time cache, which halves start-up. A cache suits one JDK and one place, and
# is made once, by running the given class.
use_cache() {
  local key cache
  key=$(cksum <<<"$(ls -lL "$java") ${options[*]}")
  cache=$dist/cache/${key%% *}.aot
  [[ -s $cache ]] || require_java_25
  if [[ ! -e $cache && -w $dist ]]; then
    mkdir -p "$dist/cache"
    "$java" "${options[@]}" -Xmx2g "-XX:AOTCacheOutput=$cache.$$" "$1" </dev/null >/dev/null 2>&1 || true
    touch "$cache.$$" && mv "$cache.$$" "$cache"
  fi
  if [[ -s $cache ]]; then
    options+=("-XX:AOTCache=$cache")
  fi
}

# Java ignores TMPDIR. This comes after use_cache, or each folder would get a cache of its own.
use_tmpdir() {
  if [[ -d ${TMPDIR-} ]]; then
    options+=("-Djava.io.tmpdir=$TMPDIR")
  fi
}
