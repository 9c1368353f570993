; SPDX-License-Identifier: GPL-3.0-or-later
; What the tests' scripts share. All that differs between GIMP 2.10 and GIMP 3
; is in the first part.

(define gimp-2? (char=? (string-ref (car (gimp-version)) 0) #\2))

; GIMP 2.10 gives an array's length before it.
(define (array-of reply)
  (vector->list (if gimp-2? (cadr reply) (car reply))))

(define (images)
  (array-of (if gimp-2? (gimp-image-list) (gimp-get-images))))

(define (true? reply) (eqv? (car reply) TRUE))

(define (item-exists? item)
  (true? (if gimp-2? (gimp-item-is-valid item) (gimp-item-id-is-valid item))))

(define (width-of drawable)
  (car (if gimp-2? (gimp-drawable-width drawable) (gimp-drawable-get-width drawable))))

(define (height-of drawable)
  (car (if gimp-2? (gimp-drawable-height drawable) (gimp-drawable-get-height drawable))))

(define (size-of image)
  (if gimp-2?
      (append (gimp-image-width image) (gimp-image-height image))
      (append (gimp-image-get-width image) (gimp-image-get-height image))))

(define (paths image)
  (array-of (if gimp-2? (gimp-image-get-vectors image) (gimp-image-get-paths image))))

(define (remove-path image path)
  (if gimp-2? (gimp-image-remove-vectors image path) (gimp-image-remove-path image path)))

(define (active-layer image)
  (car (if gimp-2?
           (gimp-image-get-active-layer image)
           (array-of (gimp-image-get-selected-layers image)))))

(define (active-path image)
  (car (if gimp-2?
           (gimp-image-get-active-vectors image)
           (array-of (gimp-image-get-selected-paths image)))))

(define (stroke-ids path)
  (array-of (if gimp-2? (gimp-vectors-get-strokes path) (gimp-path-get-strokes path))))

; Each stroke's numbers: six for an anchor, with its handles on both sides.
(define (strokes path)
  (map (lambda (stroke)
         (vector->list (if gimp-2?
                           (caddr (gimp-vectors-stroke-get-points path stroke))
                           (cadr (gimp-path-stroke-get-points path stroke)))))
       (stroke-ids path)))

(define (path-length path)
  (apply + (map (lambda (stroke)
                  (car (if gimp-2?
                           (gimp-vectors-stroke-get-length path stroke 0.1)
                           (gimp-path-stroke-get-length path stroke 0.1))))
                (stroke-ids path))))

(define (new-group image)
  (car (if gimp-2? (gimp-layer-group-new image) (gimp-group-layer-new image "Group"))))

(define (duplicate image layer)
  (let ((copy (car (if gimp-2? (gimp-layer-copy layer FALSE) (gimp-layer-copy layer)))))
    (gimp-image-insert-layer image copy 0 (car (gimp-image-get-item-position image layer)))
    copy))

(define (new-layer image name width height)
  (car (if gimp-2?
           (gimp-layer-new image width height RGBA-IMAGE name 100 LAYER-MODE-NORMAL)
           (gimp-layer-new image name width height RGBA-IMAGE 100 LAYER-MODE-NORMAL))))

(define (open-file path)
  (car (if gimp-2?
           (gimp-file-load RUN-NONINTERACTIVE path path)
           (gimp-file-load RUN-NONINTERACTIVE path))))

(define (save-file image path)
  (if gimp-2?
      (gimp-file-save RUN-NONINTERACTIVE image (car (layers image)) path path)
      (gimp-file-save RUN-NONINTERACTIVE image path)))

(define (save-binary-ppm image path)
  (if gimp-2?
      (file-ppm-save RUN-NONINTERACTIVE image (car (layers image)) path path TRUE)
      (save-file image path)))

(define PRECISION-U8 (if gimp-2? PRECISION-U8-GAMMA PRECISION-U8-NON-LINEAR))
(define PRECISION-U16 (if gimp-2? PRECISION-U16-GAMMA PRECISION-U16-NON-LINEAR))

(if (not gimp-2?)
    (define (gimp-text-fontname image drawable x y text border antialias size unit font)
      (gimp-text-font image drawable x y text border antialias size
                      (car (gimp-context-get-font)))))

;;; Images

(define (layers image) (array-of (gimp-image-get-layers image)))
(define (children group) (array-of (gimp-item-get-children group)))
(define (name-of item) (car (gimp-item-get-name item)))
(define (layer-named image name) (car (gimp-image-get-layer-by-name image name)))

(define (new-image width height)
  (car (gimp-image-new-with-precision width height RGB PRECISION-U16)))

(define (add-layer image name width height)
  (let ((layer (new-layer image name width height)))
    (gimp-image-insert-layer image layer 0 0)
    layer))

(define (paint image layer code x y width height)
  (gimp-context-set-foreground (list code code code))
  (gimp-image-select-rectangle image CHANNEL-OP-REPLACE x y width height)
  (gimp-drawable-edit-fill layer FILL-FOREGROUND)
  (gimp-selection-none image))

(define (erase image layer x y width height)
  (gimp-image-select-rectangle image CHANNEL-OP-REPLACE x y width height)
  (gimp-drawable-edit-clear layer)
  (gimp-selection-none image))

(define (add-pass image path role)
  (plug-in-depthwright-import RUN-NONINTERACTIVE image path (string-append "role=" role)))

(define (tag image layer settings)
  (plug-in-depthwright-tag RUN-NONINTERACTIVE image layer settings))

; 64x48: a card at 2 before a wall at 8, both of code 100, in the layers
; "Picture" and "Z". The card covers 16..47 across and 12..35 down.
(define (card-image)
  (let* ((image (new-image 64 48))
         (depth (add-layer image "Z" 64 48)))
    (paint image depth 204 0 0 64 48)
    (paint image depth 51 16 12 32 24)
    (gimp-item-set-visible depth FALSE)
    (paint image (add-layer image "Picture" 64 48) 100 0 0 64 48)
    (tag image depth "role=depth encoding=linear invert=no near=0 far=10 transfer=srgb")
    (tag image depth "fov=40 world-x=1,0,0 world-y=0,1,0 world-z=0,0,1 world-up=y")
    image))

; Depth Merge needs a second picture.
(define (card-image-with-sign)
  (let* ((image (card-image))
         (sign (add-layer image "Sign" 64 48)))
    (paint image sign 255 4 4 30 20)
    (gimp-item-set-visible sign FALSE)
    (tag image sign "role=object-color")
    image))

;;; Reading pixels

; Writes the drawables one under another. With two backdrops, each is
; there over black and over white, so that its alpha shows too.
(define (export-sheet path backdrops drawables)
  (let* ((width (width-of (car drawables)))
         (height (height-of (car drawables)))
         (all-width (* width backdrops))
         (all-height (* height (length drawables)))
         (sheet (new-image all-width all-height))
         (ground (add-layer sheet "Ground" all-width all-height)))
    (define (place drawable x y)
      (let ((copy (car (gimp-layer-new-from-drawable drawable sheet))))
        (gimp-image-insert-layer sheet copy 0 0)
        (gimp-item-set-visible copy TRUE)
        (gimp-layer-set-mode copy LAYER-MODE-NORMAL)
        (gimp-layer-set-offsets copy x y)))

    (gimp-image-undo-disable sheet)
    (paint sheet ground 255 0 0 all-width all-height)
    (paint sheet ground 0 0 0 width all-height)
    (do ((rest drawables (cdr rest)) (y 0 (+ y height))) ((null? rest))
      (do ((i 0 (+ i 1))) ((= i backdrops))
        (place (car rest) (* i width) y)))
    (gimp-image-flatten sheet)
    (save-binary-ppm sheet path)
    (gimp-image-delete sheet)))

(define (export-canvas path image)
  (let ((canvas (car (gimp-layer-new-from-visible image image "Canvas"))))
    (export-sheet path 1 (list canvas))
    (gimp-item-delete canvas)))

(define (export-each-shown path image layers)
  (define (canvas-with layer)
    (let ((was (car (gimp-item-get-visible layer))))
      (gimp-item-set-visible layer TRUE)
      (let ((canvas (car (gimp-layer-new-from-visible image image "Canvas"))))
        (gimp-item-set-visible layer was)
        canvas)))

  (let ((canvases (map canvas-with layers)))
    (export-sheet path 1 canvases)
    (for-each gimp-item-delete canvases)))

(define (export-layer path layer)
  (let* ((image (new-image (width-of layer) (height-of layer)))
         (copy (car (gimp-layer-new-from-drawable layer image))))
    (gimp-image-insert-layer image copy 0 0)
    (gimp-item-set-visible copy TRUE)
    (save-file image path)
    (gimp-image-delete image)))

;;; Taking orders

; Evaluates each form that comes down one named pipe, and writes its value, or
; "error" and the message, to the other. The form `quit` ends it.
(define (serve requests replies)
  (define (answer form)
    (call/cc
      (lambda (return)
        (set! *error-hook* (lambda message (return (cons 'error message))))
        (eval form (interaction-environment)))))

  (let ((form (call-with-input-file requests read)))
    (if (not (eq? form 'quit))
        (let ((value (answer form)))
          (call-with-output-file replies
            (lambda (port) (write value port) (newline port)))
          (serve requests replies)))))
