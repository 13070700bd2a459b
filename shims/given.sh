# shellcheck shell=sh
# Did the process $1 start with one of the variables $3, and its parent $2 with none? Then the parent is the client.
__cx_was_given() {
  # A program that sets its title may wipe the record of its variables, and PATH with it.
  ! __cx_started_with "$2" "$3" && __cx_started_with "$2" PATH && __cx_started_with "$1" "$3"
}

__cx_started_with() {
  command -p grep -zqE "^($2)=." "/proc/$1/environ" 2>/dev/null
}
