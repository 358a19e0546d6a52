#include <libxml/HTMLparser.h>

// Newer releases mark the context's members as deprecated, which Swift would make an error, and
// 2.9 has no functions for them.

static inline void salon_xml_set_handler(xmlParserCtxtPtr parser, const xmlSAXHandler *handler,
                                         void *context) {
  *parser->sax = *handler;
  parser->userData = context;
}

// The size of the array for one element's attributes. It only grows.
static inline int salon_xml_attribute_slots(xmlParserCtxtPtr parser) {
  return parser->maxatts;
}

static inline int salon_xml_is_well_formed(xmlParserCtxtPtr parser) {
  return parser->wellFormed;
}
