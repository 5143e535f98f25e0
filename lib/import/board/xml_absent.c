/* What takes the place of xml.c in a build without Expat. */
#include "import/board/xml.h"

bg_status document_read(const char *path, const char *bytes, size_t length, Document *out,
                        bg_error *error)
{
    (void)bytes;
    *out = (Document){.file = path, .size = length};
    return fail(error, BG_ERROR_UNSUPPORTED,
                "reading GraphML needs Expat, and boardgraph was built without it");
}
