; Differentiates sums, products and powers, simplifying as it builds the result.

(define (sum a b)
  (cond ((eq? a 0) b)
        ((eq? b 0) a)
        ((and (number? a) (number? b)) (+ a b))
        (else (list '+ a b))))

(define (scaled? e) (and (pair? e) (eq? (car e) '*) (number? (cadr e))))

(define (product a b)
  (cond ((or (eq? a 0) (eq? b 0)) 0)
        ((eq? a 1) b)
        ((eq? b 1) a)
        ((and (number? a) (number? b)) (* a b))
        ((and (number? a) (scaled? b)) (product (* a (cadr b)) (caddr b)))
        (else (list '* a b))))

(define (power base n)
  (cond ((= n 0) 1)
        ((= n 1) base)
        (else (list '^ base n))))

(define (derive e x)
  (if (pair? e)
      (derive-operation (car e) (cadr e) (caddr e) x)
      (if (eq? e x) 1 0)))

(define (derive-operation operator a b x)
  (cond ((eq? operator '+) (sum (derive a x) (derive b x)))
        ((eq? operator '*) (sum (product a (derive b x)) (product (derive a x) b)))
        ((eq? operator '^) (product (product b (power a (- b 1))) (derive a x)))
        (else (error (string-append "no rule for " (->string operator))))))

(define (derive-away e)
  (print e)
  (if (not (eq? e 0)) (derive-away (derive e 'x))))

(derive-away '(+ (^ x 4) (* 3 (* y (^ x 2)))))
