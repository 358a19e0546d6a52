import DragDrop

/// A page and its margins, in points.
struct Paper {
  let bounds: Rect

  init(_ order: ExportOrder) {
    bounds = order.printing?.paper ?? order.settings.pageBounds
  }

  var margin: Double { min(bounds.width, bounds.height) * 0.075 }

  /// What a book's inner margin has more than its outer one.
  var bindingAllowance: Double { margin * 0.4 }

  /// Where pictures and their texts may stand. The foot of the page is larger than its head.
  var body: Rect {
    Rect(
      x: margin, y: margin, width: bounds.width - 2 * margin,
      height: bounds.height - 2 * margin - 14)
  }

  var footBaseline: Double { bounds.height - margin * 0.72 }
}

extension ExportSettings {
  /// In points.
  package var pageBounds: Rect {
    let (short, long): (Double, Double) =
      switch paper {
      case .a3: (841.89, 1190.55)
      case .a4: (595.28, 841.89)
      case .a5: (419.53, 595.28)
      case .letter: (612, 792)
      case .square: (595.28, 595.28)
      }
    return Rect(x: 0, y: 0, width: isLandscape ? long : short, height: isLandscape ? short : long)
  }
}
