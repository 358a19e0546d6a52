/// What a baseline JPEG's header says of its one scan (ITU-T T.81). The tables must have been checked.
package struct Scan {
  /// A Huffman table as the file gives it.
  package struct Code {
    /// How many codes have each length from 1 to 16.
    let counts: [UInt8]
    let symbols: [UInt8]

    package init(counts: [UInt8], symbols: [UInt8]) {
      self.counts = counts
      self.symbols = symbols
    }
  }

  package struct Component {
    /// The 64 quantization steps, row by row.
    let steps: [UInt16]
    let dc: Code
    let ac: Code

    package init(steps: [UInt16], dc: Code, ac: Code) {
      self.steps = steps
      self.dc = dc
      self.ac = ac
    }
  }

  let width: Int
  let height: Int
  /// The blocks of luma, across and down, for each block of chroma: 1 or 2.
  let sampling: (across: Int, down: Int)
  /// The number of units between two restart markers, or zero.
  let restartInterval: Int
  /// Y, Cb and Cr.
  let components: [Component]

  package init(
    width: Int, height: Int, sampling: (across: Int, down: Int), restartInterval: Int,
    components: [Component]
  ) {
    self.width = width
    self.height = height
    self.sampling = sampling
    self.restartInterval = restartInterval
    self.components = components
  }
}
