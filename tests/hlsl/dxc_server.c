// Serves Microsoft's dxcompiler.dll, which is for Windows, to compilers.py from under Wine.
//
// A request is a line with the size of the source and DXC's arguments, and then the source.
// A reply is DXC's messages and then its DXIL container, which is empty after an error. Each has its size on a line
// before it. Without arguments, the source is such a container, and the reply has its disassembly.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

// As much of dxcapi.h as is used here.
typedef struct {
  const void* data;
  SIZE_T size;
  UINT code_page;
} Buffer;

typedef struct Blob {
  const struct {
    void *query_interface, *add_ref;
    ULONG (*release)(struct Blob*);
    void* (*data)(struct Blob*);
    SIZE_T (*size)(struct Blob*);
  } * methods;
} Blob;

typedef struct Result {
  const struct {
    void *query_interface, *add_ref;
    ULONG (*release)(struct Result*);
    HRESULT (*status)(struct Result*, HRESULT*);
    HRESULT (*container)(struct Result*, Blob**);
    HRESULT (*messages)(struct Result*, Blob**);
  } * methods;
} Result;

typedef struct Compiler {
  const struct {
    void *query_interface, *add_ref, *release;
    HRESULT (*compile)(struct Compiler*, const Buffer*, wchar_t**, UINT32, void*, const GUID*, Result**);
    HRESULT (*disassemble)(struct Compiler*, const Buffer*, const GUID*, Result**);
  } * methods;
} Compiler;

typedef HRESULT (*CreateInstance)(const GUID*, const GUID*, Compiler**);

static const GUID kCompilerClass = {0x73E22D93, 0xE6CE, 0x47F3, {0xB5, 0xBF, 0xF0, 0x66, 0x4F, 0x39, 0xC1, 0xB0}};
static const GUID kCompiler3 = {0x228B4687, 0x5A6A, 0x4730, {0x90, 0x0C, 0x97, 0x02, 0xB2, 0x20, 0x3F, 0x54}};
static const GUID kResult = {0x58346CDA, 0xDDE7, 0x4497, {0x94, 0x61, 0x6F, 0x87, 0xAF, 0x5E, 0x06, 0x59}};

enum { kLongestLine = 8192 };

static void reply(Blob* blob, int is_wanted) {
  const size_t size = blob != NULL && is_wanted ? blob->methods->size(blob) : 0;
  printf("%lu\n", (unsigned long)size);
  if (size != 0) fwrite(blob->methods->data(blob), 1, size, stdout);
  if (blob != NULL) blob->methods->release(blob);
}

static int serve(Compiler* compiler, const char* line) {
  wchar_t wide[kLongestLine];
  MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, kLongestLine);
  wchar_t* words[kLongestLine / 2];
  UINT32 count = 0;
  wchar_t* rest = NULL;
  for (wchar_t* word = wcstok_s(wide, L" \n", &rest); word != NULL; word = wcstok_s(NULL, L" \n", &rest)) {
    words[count++] = word;
  }
  const size_t size = strtoul(line, NULL, 10);
  char* text = malloc(size + 1);
  if (count == 0 || text == NULL || fread(text, 1, size, stdin) != size) return 0;

  const Buffer source = {text, size, CP_UTF8};
  Result* result = NULL;
  HRESULT status = E_FAIL;
  Blob* messages = NULL;
  Blob* container = NULL;
  const HRESULT called =
      count == 1 ? compiler->methods->disassemble(compiler, &source, &kResult, &result)
                 : compiler->methods->compile(compiler, &source, words + 1, count - 1, NULL, &kResult, &result);
  if (FAILED(called)) return 0;
  result->methods->status(result, &status);
  result->methods->messages(result, &messages);
  result->methods->container(result, &container);
  reply(messages, 1);
  reply(container, SUCCEEDED(status));
  result->methods->release(result);
  free(text);
  return fflush(stdout) == 0;
}

int main(void) {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  const CreateInstance create = (CreateInstance)GetProcAddress(LoadLibraryA("dxcompiler.dll"), "DxcCreateInstance");
  Compiler* compiler = NULL;
  if (create == NULL || FAILED(create(&kCompilerClass, &kCompiler3, &compiler))) {
    fprintf(stderr, "cannot load dxcompiler.dll: error %lu\n", GetLastError());
    return 1;
  }
  for (char line[kLongestLine]; fgets(line, sizeof line, stdin) != NULL;) {
    if (!serve(compiler, line)) return 1;
  }
  return 0;
}
