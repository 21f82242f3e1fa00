package skim

import "bytes"

// tellingVolumes returns the length of that start of a list of volumes which tells as
// much about a Pod as the whole list. If all lie on the node, that ends with the first
// hostPath. Any other volume may need an API server.
func tellingVolumes(volumes []byte) int {
	itemStart, _, isList := bytes.Cut(volumes, []byte("- "))
	if !isList || len(bytes.TrimLeft(itemStart, " ")) > 0 {
		return len(volumes)
	}
	dash := len(itemStart)
	telling := len(volumes)
	sawHostPath := false
	offset := 0
	for line := range bytes.Lines(volumes) {
		entry := bytes.TrimLeft(line, " -")
		column := len(line) - len(entry)
		key, value, _ := bytes.Cut(entry, []byte(":"))
		if !isKeyOfLocalVolume(string(key)) || bytes.IndexByte(value, ':') >= 0 {
			return len(volumes)
		}
		startsItem := column > dash && line[dash] == '-'
		if startsItem && sawHostPath {
			telling = min(telling, offset)
		}
		if string(key) == "hostPath" && column == dash+len("- ") {
			sawHostPath = true
		}
		offset += len(line)
	}
	if !bytes.Contains(volumes, []byte("hostPath")) {
		return 0
	}
	return telling
}

func isKeyOfLocalVolume(key string) bool {
	switch key {
	case "name", "hostPath", "path", "type", "emptyDir", "medium", "sizeLimit":
		return true
	default:
		return false
	}
}
