/// The actions that a menu item gives a value to. Their names are public on D-Bus.
enum ValueAction: String, CaseIterable {
  case arrangement, sort
  case copyToGallery = "copy-to"
  case moveToGallery = "move-to"
  case moveToSection = "move-to-section"
  /// Shows the selection in one of the galleries that hold it.
  case showIn = "show-in"
  /// The value is a `Facet`'s name, a space and a term.
  case filterTerm = "filter-term"
  /// The value is `here` or `everywhere`.
  case searchScope = "search-scope"
  case cropRatio = "crop-ratio"
  /// The value is the seconds for each slide.
  case pace
}
