module github.com/prioritylint/prioritylint

go 1.26.0
