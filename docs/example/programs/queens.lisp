; Places n queens so that none attacks another. A board lists the rows taken, latest column first.

(define (safe? row distance board)
  (cond ((null? board) t)
        ((= (car board) row) '())
        ((= (car board) (+ row distance)) '())
        ((= (car board) (- row distance)) '())
        (else (safe? row (+ distance 1) (cdr board)))))

; Adds to found every solution that extends board with a queen in this row or a later one.
(define (solve n columns-left row board found)
  (cond ((= columns-left 0) (cons board found))
        ((> row n) found)
        ((safe? row 1 board)
         (solve n columns-left (+ row 1) board
                (solve n (- columns-left 1) 1 (cons row board) found)))
        (else (solve n columns-left (+ row 1) board found))))

(define (queens n)
  (let ((solutions (solve n n 1 '() '())))
    (print n " queens: " (length solutions) " solutions, such as " (car solutions))))

(queens 6)
