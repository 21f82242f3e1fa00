package text

import "bytes"

// QuoteEnd returns the offset after the string of YAML or JSON whose quote is at start.
func QuoteEnd(data []byte, start int) int {
	quote := data[start]
	for i := start + 1; i < len(data); i++ {
		if c := data[i]; c != quote && c != '\\' {
			continue
		}
		switch {
		case quote == '"' && data[i] == '\\':
			i++
		case quote == '\'' && bytes.HasPrefix(data[i:], []byte("''")):
			i++
		case data[i] == quote:
			return i + 1
		}
	}
	return len(data)
}

// BracketEnd returns the offset after the JSON object or array at start.
func BracketEnd(data []byte, start int) int {
	depth := 0
	for i := start; i < len(data); i++ {
		if data[i] == ' ' {
			continue // half of kubectl's output
		}
		switch data[i] {
		case '"':
			i = QuoteEnd(data, i) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(data)
}
