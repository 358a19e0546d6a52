/// New values for some of a picture's texts. A nil field is left as it is, so an edit never
/// overwrites what another program has changed in a different field.
package struct PicturePatch: Equatable, Sendable {
  package var title: String?
  package var note: String?

  package init(title: String? = nil, note: String? = nil) {
    self.title = title
    self.note = note
  }

  package func applied(to texts: PictureTexts) -> PictureTexts {
    var result = texts
    result.title = title ?? texts.title
    result.note = note ?? texts.note
    return result
  }

  /// The patch that turns `current` into `wanted`, naming only the fields that differ.
  package init(from current: PictureTexts, to wanted: PictureTexts) {
    title = current.title == wanted.title ? nil : wanted.title
    note = current.note == wanted.note ? nil : wanted.note
  }

  /// The one patch that has the effect of this one and then `next`.
  package func followed(by next: PicturePatch) -> PicturePatch {
    PicturePatch(title: next.title ?? title, note: next.note ?? note)
  }
}
