"""Random shell programs that are harmless by construction.

They name only made-up programs, builtins and the wrappers in REAL_PROGRAMS, and write only to hidden files in the
current folder. No word holds `>` or `..` as a path, so text that is parsed again cannot redirect or leave either.
"""

import re
import shlex

STAND_INS = {"alpha": "true", "beta": "false", "gamma": "echo some output"}
REAL_PROGRAMS = "basename bash cat cut dirname echo env head nice sort tail timeout tr xargs"
FILES = ["a.txt", "b.txt", "c d.txt", "e.py", "sub/f.txt", "sub/g.py", "sub/deep/h.txt"]
PRELUDE = "x=one; y='two  words'; z=; p=sub/f.tar.gz; list=(u 'v w' ''); set -- first 'sec ond'\n"


def split(choices):
    return [choice.strip().replace("⏎", "\n") for choice in re.split(r"¦|\n", choices) if choice.strip()]


# «name» stands for one of that name's choices, and «'name» for the same as one quoted word.
# Where the depth runs out, the first choice is taken.
RULES = {
    "program": split("alpha ¦ alpha ¦ alpha ¦ beta ¦ 'alpha' ¦ al\\pha ¦ a\"lph\"a ¦ $'\\x61lpha' ¦ ${none:-alpha}"),
    "name": split("x ¦ y ¦ z ¦ p"),
    "read": split("«name» ¦ «name» ¦ «name» ¦ none ¦ 1 ¦ 2 ¦ 3 ¦ list ¦ list[1] ¦ list[@] ¦ list[*] ¦ @ ¦ *"),
    "plain": split("k ¦ one ¦ m.n ¦ a.txt ¦ sub/f.txt ¦ k:l ¦ k,l ¦ 7 ¦ é"),
    "glob": split("*.txt ¦ ?.* ¦ sub/* ¦ */*.py ¦ [ab].txt ¦ [!a]*.txt ¦ no*match ¦ */ ¦ 'c '* ¦ [[:alpha:]].py"),
    "pattern": split('o ¦ * ¦ ? ¦ */ ¦ .* ¦ *. ¦ [a-o] ¦ o* ¦ "o" ¦ \\* ¦ $x ¦ w*s'),
    "parameter": split("""
        $«name» ¦ ${«read»} ¦ ${«read»} ¦ $@ ¦ $* ¦ $# ¦ ${#«name»} ¦ ${#list[@]} ¦ ${«read»:-«operand»}
        ${«read»-«operand»} ¦ ${«read»:+«operand»} ¦ ${«name»+«operand»} ¦ ${«name»:=«plain»} ¦ ${«read»#«pattern»}
        ${«read»##«pattern»} ¦ ${«read»%«pattern»} ¦ ${«read»%%«pattern»} ¦ ${«read»/o/«plain»} ¦ ${«name»//[a-o]/_}
        ${«name»/#o/k} ¦ ${«name»/%e} ¦ ${«name»/o/[&]} ¦ ${«name»:1} ¦ ${«name»:1:2} ¦ ${«name»: -2} ¦ ${@:2}
        ${list[@]:1} ¦ ${«read»^^} ¦ ${«name»^} ¦ ${«name»,,}
    """),
    "operand": split("""«plain» ¦ k l ¦ "k l" ¦ $«name» ¦ "$«name»" ¦ «parameter» ¦ $(«printer») ¦ "$@" """),
    "part": split(r"""
        «plain» ¦ «plain» ¦ «parameter» ¦ "«parameter»" ¦ "«parameter»" ¦ "k «parameter» l" ¦ 'q $x "r"' ¦ "" ¦ ''
        k\ l ¦ \$x ¦ "\$x \k \\" ¦ $'k\tl\'' ¦ $'\101\n' ¦ $(«printer») ¦ "$(«printer»)" ¦ `echo «plain» $x` ¦ '*'
    """),
    "word": split("""
        «plain» ¦ «part» ¦ «part» ¦ «part» ¦ «part»«part» ¦ «part»«part» ¦ «glob» ¦ {k,l}«part» ¦ «part»{,.bak}
        k{1..3} ¦ {k,{l,m}n} ¦ {08..10} ¦ {k} ¦ ~ ¦ ~/«plain» ¦ "~" ¦ k=~/l ¦ --k=~/l ¦ k=l:~/m ¦ k#l ¦ k${IFS}l
    """),
    "value": split("«plain» ¦ «part» ¦ «part»«part» ¦ «glob» ¦ ~/k ¦ k:~/l ¦ 'k  l' ¦ ' k' ¦ $((1 + 2))"),
    "words": split("«word» ¦ «word» ¦ «word» «word» ¦ «word» \\⏎ «word»"),
    "printer": split(r"""
        echo «plain» ¦ echo «words» ¦ echo «words» ¦ echo -n «word» ¦ echo -e 'k\tl\nm' ¦ printf '%s\n' «words»
        printf '%s-%s ' «words» ¦ printf %s «word» ¦ gamma ¦ basename sub/«plain» ¦ dirname "k/$x" ¦ pwd
        cat <<< «part» ¦ echo k; echo «word» ¦ «lines» | «filter» ¦ «call»; echo k ¦ «test» && echo k || echo l
    """),
    "lines": split(r"""
        printf '%s\n' l k 'm n' ¦ printf '%s\n' «words» ¦ echo «words» ¦ printf 'k:l\nm' ¦ echo 'k\ l  m'
    """),
    "filter": split("cat ¦ head -n 1 ¦ tail -1 ¦ sort ¦ tr k z ¦ tr -d l ¦ cut -d: -f1 ¦ xargs"),
    "call": split("«program» «words»"),
    "wrapped": split("""
        «call» ¦ «call» ¦ env k=«plain» «wrapped» ¦ nice -n 1 «wrapped» ¦ timeout 20 «wrapped» ¦ env -u x «wrapped»
    """),
    "test": split("""
        alpha ¦ beta ¦ true ¦ false ¦ [ -n "$«name»" ] ¦ [ -z "$«name»" ] ¦ [ "$«name»" = one ] ¦ [ $# -gt 1 ]
        [[ $«name» == «pattern» ]] ¦ [[ -n $z || $x != k ]] ¦ [ -f a.txt ] ¦ test -d none ¦ ! «test» ¦ ((1 < 2))
        [[ ! -n $z && -n $«name» ]] ¦ [ -n "$z" -o -n "$x" ]
    """),
    "change": split("""
        «name»=«value» ¦ «name»=«value» ¦ «name»+=«value» ¦ export «name»=«value» ¦ declare «name»=«value»
        unset «name» ¦ list=(«words») ¦ list+=(«words») ¦ list[1]=«value» ¦ set -- «words» ¦ shift ¦ shift 2
        IFS=: ¦ IFS=$'\\n' ¦ cd sub ¦ set -f ¦ read -r x y <<< «part» ¦ read «name» <<< «part» ¦ export «name»
        IFS=: read -ra list <<< «part» ¦ printf -v «name» %s- «words» ¦ mapfile -t list < <(«lines»)
    """),
    "jump": split("break ¦ continue ¦ break 2 ¦ continue 2"),
    "command": split("""
        «call» ¦ «call» ¦ «call» ¦ «wrapped» ¦ command «call» ¦ «change»; «call» ¦ «change»; «call» ¦ «change»
        «change»; «change»; «call» ¦ «name»=«value» «call» ¦ «call» 2>/dev/null ¦ «call» | «call» ¦ «call» # beta k⏎:
        «test» && «group» ¦ «test» || «group» ¦ «test» && «group» || «group» ¦ ( «body» ) ¦ «group» ¦ «call» & wait
        if «test»; then «body»; fi ¦ if «test»; then «body»; elif «test»; then «body»; else «body»; fi
        for «name» in «words»; do «body»; done ¦ for x; do «body»; done
        for x in k l; do for y in m n; do «test» && «jump»; «command»; done; z=$x$y; done; alpha $z
        case «part» in «pattern») «body»;; k|one) «body»;& *) «body»;; esac
        «lines» | while read -r x y; do «call»; done ¦ while IFS= read -r x; do «change»; done < <(«lines»); «call»
        while [ $# -gt 0 ]; do alpha "$1"; shift; done ¦ until alpha «word»; do beta; done
        «function»() { local «name»=«value»; «body»; }; «function» «words»; «call»
        «function»() { «test» && return; «body»; }; «name»=«value» «function» «words»
        eval «'body» ¦ eval alpha «plain» '$y' ¦ bash -c «'body» name «words» ¦ «name»=«value» bash -c «'body»
        echo «'call» | bash ¦ bash <<'END'⏎«call»⏎END⏎: ¦ bash <<END⏎alpha $x "\\$y" '$(echo k)'⏎END⏎:
        alpha "$(cat <<END⏎k «parameter» \\$x 'l'⏎END⏎)" ¦ cat <<'END' >/dev/null⏎$(beta k)⏎END⏎:
        echo «'call» >«file»; . ./«file» ¦ echo «words» >«file»; echo k >>«file»; alpha $(<«file»)
        «lines» | xargs alpha ¦ «lines» | xargs -n 1 alpha k ¦ «lines» | xargs -I{} alpha k{} {}
        printf '%s\\0' «words» | xargs -0 alpha ¦ ( trap «'call» EXIT; «change» ) ¦ cat <(«call»)
    """),
    "group": split("{ «body»; }"),
    "body": split("«command» ¦ «command» ¦ «command»; «command» ¦ «command»⏎«command»"),
}
_SLOT = re.compile("«(')?(\\w+)»")
_DEPTH = 8


def program(random):
    """One program. Each choice that names a function or a file gets a name of its own, so nothing recurses."""
    count = 0

    def expand(name, depth):
        nonlocal count
        count += 1
        fresh = {"function": f"f{count}", "file": f".t{count}"}

        def fill(slot):
            text = fresh.get(slot[2]) or expand(slot[2], depth + 1 + (slot[2] == "body"))
            return shlex.quote(text) if slot[1] else text

        is_deep = depth > _DEPTH or (name == "command" and depth > _DEPTH // 2)
        return _SLOT.sub(fill, RULES[name][0] if is_deep else random.choice(RULES[name]))

    return expand("body", 0)
