; What every program can use beside the primitives. The empty list is false.

(define t 't)
(define else t)

(define (list . items) items)
(define (null? x) (eq? x '()))
(define not null?)
(define (> a b) (< b a))

(define (cadr items) (car (cdr items)))
(define (caddr items) (cadr (cdr items)))

; Everything that walks a list goes through fold, so none of it deepens the stack.
(define (fold combine result items)
  (if items (fold combine (combine (car items) result) (cdr items)) result))

(define (reverse items) (fold cons '() items))
(define (append front back) (fold cons back (reverse front)))
(define (length items) (fold (lambda (item n) (+ n 1)) 0 items))
(define (for-each f items) (fold (lambda (item ignored) (f item)) '() items))
(define (map f items) (reverse (fold (lambda (item done) (cons (f item) done)) '() items)))

(define (print . items)
  (for-each display items)
  (newline))
