# Real to-dos: train on MS-LaTTE's training part, test on its test part and on Landes.
ingest: {datasets: [ms-latte, starter], hold_out: [ms-latte, landes]}
ngrams: {complex_tasks: true}
teacher: {datasets: [atomic, starter], max_tuples: 16000, epochs: 1}
probe: {datasets: [landes, ms-latte, starter]}
audit: {measures: [verbs, completions, teacher, frames]}
