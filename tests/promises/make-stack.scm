; Makes an XCF with all that Depthwright stores: tags, a camera, and results of
; every shape. It needs tests/batch/prelude.scm.

(define (make-stack courtyard path)
  (define (file name) (string-append courtyard "/" name))

  (let* ((image (open-file (file "color.png")))
         (picture (car (layers image))))

    ; Importing would store the file's path.
    (define (add-hidden name source settings)
      (let ((layer (car (gimp-file-load-layer RUN-NONINTERACTIVE image (file source)))))
        (gimp-image-insert-layer image layer 0 1)
        (gimp-item-set-name layer name)
        (gimp-item-set-visible layer FALSE)
        (tag image layer settings)))

    (define (apply-effect procedure settings)
      (car (procedure RUN-NONINTERACTIVE image picture settings)))

    (gimp-image-convert-precision image PRECISION-U16)
    (gimp-item-set-name picture "Picture")

    ; Only their tags say what these are.
    (add-hidden "First" "depth16.png" "role=depth encoding=linear near=0 far=500")
    (add-hidden "Second" "normal.png" "role=normal encoding=unsigned space=view")

    ; The middle of the picture is what a longer lens would see.
    (gimp-image-crop image 176 132 392 204)
    (tag image picture "fov=10.1")

    (let ((sign (add-layer image "Sign" 176 132)))
      (paint image sign 230 20 30 120 14)
      (gimp-item-set-visible sign FALSE)
      (tag image sign "role=object-color"))

    (apply-effect plug-in-depthwright-mend "brush=same distance=9 size=10 strokes='20,110 60,115'")
    (apply-effect plug-in-depthwright-look "name=manga strength=0.4 tone.period=4")
    (apply-effect plug-in-depthwright-ao "radius=0.5 strength=1")
    (apply-effect plug-in-depthwright-outline
                  "width=2% crease-angle=35 taper=0.5 color=#203060 crease-width=0.5 ids=no")
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 100 132)
    (apply-effect plug-in-depthwright-scan "distance=12 width=2 color=#22d3ff")
    (gimp-selection-none image)
    (apply-effect plug-in-depthwright-merge "distance=20")

    (let ((title (add-layer image "Title" 176 132)))
      (paint image title 30 60 60 100 12)
      (plug-in-depthwright-place RUN-NONINTERACTIVE image title "distance=16"))

    (apply-effect plug-in-depthwright-fog "mode=exp start=8 density=0.02")
    (apply-effect plug-in-depthwright-view "view=agx")
    (apply-effect plug-in-depthwright-defocus "focus=12 radius=3 highlight-boost=0")
    (gimp-item-set-visible
      (apply-effect plug-in-depthwright-scan "frames=2 sweep-start=10 sweep-end=16 width=2")
      FALSE)

    ; The renderer's metadata.
    (gimp-image-detach-parasite image "gimp-comment")
    (gimp-image-set-metadata image "<metadata></metadata>")
    (save-file image path)))
