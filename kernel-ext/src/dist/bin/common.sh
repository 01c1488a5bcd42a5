# shellcheck shell=bash
# Sourced by both launchers, with $dist set: finds Java, and gives the options that they share.

[[ -f $dist/java-home ]] && JAVA_HOME=$(<"$dist/java-home")
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
  { echo "bitsieve: needs Java 25. Put it on the PATH, or set JAVA_HOME." >&2; exit 1; }

# Huge pages speed up random access: the option for the heap, and the variable for blocked filters.
export GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}
options=(-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -XX:-UsePerfData -Xlog:disable
  -Djava.awt.headless=true --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)

# Adds the JDK's ahead-of-time cache, which halves start-up. A cache suits one JDK and one place, and
# is made once, by running the given class.
use_cache() {
  local key cache
  key=$(cksum <<<"$(ls -lL "$java") ${options[*]}")
  cache=$dist/cache/${key%% *}.aot
  if [[ ! -e $cache && -w $dist ]]; then
    mkdir -p "$dist/cache"
    "$java" "${options[@]}" -Xmx2g "-XX:AOTCacheOutput=$cache.$$" "$1" </dev/null >/dev/null 2>&1 || true
    touch "$cache.$$" && mv "$cache.$$" "$cache"
  fi
  if [[ -s $cache ]]; then
    options+=("-XX:AOTCache=$cache")
  fi
}
