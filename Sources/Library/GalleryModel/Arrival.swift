/// A picture that is still to be loaded, as it is saved with its place.
package struct Arrival: Equatable, Sendable {
  package var texts: PictureTexts
  /// A person chose the texts, so the import must not replace them.
  package var isDescribed: Bool = false
  /// The `ImportPlan` as JSON, which lets the import go on after a restart.
  package let plan: String
  /// The files in the staging directory that the plan needs. They may be the picture's only copy.
  package let spooledFiles: [String]
  /// The placeholder's shape.
  package var aspectRatio: Float = Tile.loadingAspectRatio
  /// What its original gets once it has loaded, beside the marks that it may have by then.
  package var marks: Marks = Marks()
  package var adjustments: Adjustments = .unchanged
  /// Where it lies on its gallery's board.
  package var placement: Placement?
  /// Microseconds since 1970, if another application added it earlier.
  package var addedAt: Int64?

  package init(texts: PictureTexts, plan: String, spooledFiles: [String] = []) {
    self.texts = texts
    self.plan = plan
    self.spooledFiles = spooledFiles
  }
}
