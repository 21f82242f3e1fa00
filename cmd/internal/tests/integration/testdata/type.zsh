# Usage: zsh type.zsh SHELL-COMMAND SETUP LINE...
#
# Starts an interactive shell on a pseudo-terminal, types each line followed by Tab
# and Enter, and prints all that the terminal showed.
zmodload zsh/zpty
zpty shell "$1"

enter() {
	zpty -w shell "$1"
	zpty -w shell 'echo "FINI""SHED"'
	zpty -r shell shown '*FINISHED*' || exit 1
	print -r -- "$shown"
}

enter "$2"
for line in "${@:3}"; do
	enter "$line"$'\t'
done
zpty -d shell
