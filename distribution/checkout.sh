# shellcheck shell=sh
# Read by ./quadrille in a checkout, whose folder is $home. It builds if need be, and says where the parts are.
built=$home/distribution/target
launcher=$home/launcher/target
options=$home/launcher/jvm.options
cache=$built/starts
deploy=$home/deploy
[ -z "$spark" ] || SPARK_HOME=${SPARK_HOME:-$home/launcher-spark/target/home}

needs_build() {
    [ ! -f "$built/stamp" ] || [ ! -f "$launcher/launcher.jar" ] || [ ! -d "$built/${spark:+spark}" ] || [ -n "$(cd "$home" &&
        find pom.xml bnd.bnd ./*/pom.xml ./*/bnd.bnd ./*/src/main -newer "$built/stamp")" ]
}

# Waits for any other start that is building. The link's target is its owner's process.
lock() {
    until ln -s $$ "$built/lock" 2>/dev/null; do
        if owner=$(readlink "$built/lock"); then
            if kill -0 "$owner" 2>/dev/null; then sleep 1; else rm -f "$built/lock"; fi
        elif [ $((misses = ${misses:-0} + 1)) -gt 100 ]; then
            fail "$built cannot hold a symbolic link; move the checkout to another disk"
        fi
    done
    trap 'rm -f "$built/lock"' EXIT
    trap 'exit 1' HUP INT TERM
}

build() {
    [ -x "$jdk/bin/javac" ] || fail "$jdk has no compiler; install a full JDK 25 or newer to build Quadrille"
    echo "Building Quadrille. The first time, this fetches its libraries and takes a minute or two." >&2
    rm -rf "$built/stamp" "$built/bundles" "$built/commands" "$built/spark" "$launcher/lib" "$cache"
    touch "$built/stamp.new"
    (cd "$home" && JAVA_HOME=$jdk ./mvnw -q -B -Dquick ${spark:+-Pspark} -pl distribution -am package </dev/null >&2) ||
        fail "the build failed; see above"
    mv "$built/stamp.new" "$built/stamp"
}

if needs_build; then
    check_java
    { mkdir -p "$built" 2>/dev/null && [ -w "$built" ]; } ||
        fail "Quadrille must be built, but $built cannot be written; use a checkout of your own"
    (
        lock
        if needs_build; then build; fi
    )
fi
