/// The parts of a window's viewer, wired to each other.
@MainActor
package struct ViewerModel {
  package let viewer: Viewer
  package let study: Study
  package let layout: ViewerLayout
  package let cropping: Cropping
  package let eyedropper: Eyedropper
  package let input: ViewerInput
  package let dragDrop: ViewerDragDrop

  init(
    viewer: Viewer, adjusting: AdjustCommands, pictures: PictureCommands,
    replacing: ReplaceCommands,
    handOuts: HandOuts, colors: ColorCommands, isMirrored: Bool
  ) {
    self.viewer = viewer
    study = adjusting.study
    cropping = Cropping(viewer: viewer, commands: adjusting)
    eyedropper = Eyedropper(colors: colors)
    layout = ViewerLayout(
      viewer: viewer, cropping: cropping, study: study, details: pictures.details,
      isMirrored: isMirrored)
    input = ViewerInput(
      viewer: viewer, layout: layout, cropping: cropping, eyedropper: eyedropper,
      isMirrored: isMirrored)
    dragDrop = ViewerDragDrop(
      viewer: viewer, layout: layout, input: input, selection: adjusting.selection,
      handOuts: handOuts,
      replacing: replacing, pictures: pictures)
    viewer.didMove = { [weak layout, weak cropping, weak eyedropper] staysInStep in
      layout?.startPicture(inStep: staysInStep)
      cropping?.cancel()
      if !staysInStep { eyedropper?.cancel() }
    }
  }
}
