; SPDX-License-Identifier: GPL-3.0-or-later
; Runs in GIMP 2.10 and 3, and does what harness.sh asks.

(define image #f)
(define drawable #f)

; GIMP 2.10 answers with a count, and GIMP 3 with none.
(define (layers)
  (vector->list (car (reverse (gimp-image-get-layers image)))))

(define (layer-named name)
  (car (gimp-image-get-layer-by-name image name)))

(define (is-dirty)
  (if (memv (car (gimp-image-is-dirty image)) '(0 #f)) 'clean 'dirty))

(define (snapshot)
  (car (gimp-layer-new-from-visible image image "Snapshot")))

; The number of pixels in which the canvas differs from a snapshot, which this
; uses up.
(define (differences before)
  (gimp-image-insert-layer image before 0 0)
  (gimp-layer-set-mode before LAYER-MODE-DIFFERENCE)
  (let ((change (snapshot)))
    (gimp-image-insert-layer image change 0 0)
    (let ((count (list-ref (gimp-drawable-histogram change HISTOGRAM-VALUE 0.003 1) 4)))
      (gimp-image-remove-layer image change)
      (gimp-image-remove-layer image before)
      (inexact->exact (round count)))))

(define (serve folder)
  (define (path name) (string-append folder "/" name))
  (let loop ()
    ; Opening a FIFO waits for the other side, and reading for it to let go.
    (call-with-input-file (path "bell") read-char)
    (let ((value (catch 'error (eval (call-with-input-file (path "request") read)
                                     (interaction-environment)))))
      (call-with-output-file (path "reply")
        (lambda (port) (write value port) (newline port))))
    (loop)))
