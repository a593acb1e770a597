; Makes more symbols than a small heap holds, in a loop of tail calls, and keeps one in a hundred.

(define (numbered n) (string->symbol (string-append "symbol-" (->string n))))

(define (churn n kept)
  (if (= n 0)
      kept
      (let ((symbol (numbered n)))
        (churn (- n 1) (if (= (remainder n 100) 0) (cons symbol kept) kept)))))

(define (live-symbols) (gc) (symbol-count))

(let ((before (live-symbols))
      (kept (churn 600 '())))
  (print "made 600 symbols, and " (- (live-symbols) before) " are left")
  (print (car kept) " is still the same symbol: " (eq? (car kept) (numbered 100))))
