macros:
  - {name: number_in_words, description: "A number with commas between its thousands, rounded half up to some places."}
  - {name: count_in_words, description: "A number and a noun, in the plural where that is needed."}
  - {name: dollars_in_words, description: "US dollars with their sign, and with cents below a thousand."}
  - {name: money_in_words, description: An amount with two decimals and the row's `currency`.}
  - {name: bytes_in_words, description: "Bytes as MiB, GiB or TiB."}
  - {name: percent_in_words, description: "A fraction as a percentage, with at most one decimal."}
  - {name: name_in_googlesql, description: "A name in backticks, escaped so that it stays one name in a statement."}
  - {name: one_line, description: "A name for the prose of a fix, where an empty line would start the statement."}
