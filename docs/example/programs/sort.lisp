; A bottom-up merge sort of pseudo-random numbers.

(define (merge left right merged)
  (cond ((null? left) (fold cons right merged))
        ((null? right) (fold cons left merged))
        ((< (car right) (car left)) (merge left (cdr right) (cons (car right) merged)))
        (else (merge (cdr left) right (cons (car left) merged)))))

(define (merge-runs runs longer)
  (cond ((and runs (cdr runs))
         (merge-runs (cdr (cdr runs)) (cons (merge (car runs) (cadr runs) '()) longer)))
        (longer (merge-runs (append runs longer) '()))
        (else (and runs (car runs)))))

(define (sort items) (merge-runs (map list items) '()))

; The closure keeps its seed in an environment that grows old while the numbers stay young.
(define (generator seed)
  (lambda ()
    (set! seed (remainder (* seed 48271) 2147483647))
    (remainder seed 1000)))

(define (draw n next items)
  (if (= n 0) items (draw (- n 1) next (cons (next) items))))

(define (sorted? items)
  (or (null? (cdr items))
      (and (not (> (car items) (cadr items))) (sorted? (cdr items)))))

(print (sort (draw 10 (generator 1) '())))

(let ((items (sort (draw 100 (generator 2) '()))))
  (print (length items) " numbers, " (if (sorted? items) "in order" "out of order")))
