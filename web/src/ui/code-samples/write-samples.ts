export const LANGUAGES = ["curl", "python", "node", "java"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A POST of JSON. The URL is an encoded one, so it holds no double quote, backslash or space. */
export interface SampleRequest {
  url: string;
  /** Strings and objects of strings, which JSON, Python and JavaScript all spell alike. */
  body: Record<string, string | Record<string, string>>;
}

/** A Java string constant takes up to 65,535 bytes. */
const JAVA_PIECES = /.{1,20000}/g;

// The quoted here-document stops the shell from reading anything in the body, and has no limit on its size.
function curl({ url, body }: SampleRequest): string {
  return `curl --silent --show-error --fail-with-body \\
  '${url.replaceAll("'", "%27")}' \\
  -H "Authorization: Bearer $ASSAY_TOKEN" \\
  -H "Content-Type: application/json" \\
  --data-binary @- <<'JSON'
${JSON.stringify(body, null, 2)}
JSON
`;
}

function python({ url, body }: SampleRequest): string {
  return `import json, os, sys, urllib.error, urllib.request

body = ${JSON.stringify(body, null, 4)}
request = urllib.request.Request(
    "${url}",
    data=json.dumps(body).encode(),
    headers={
        "Authorization": "Bearer " + os.environ["ASSAY_TOKEN"],
        "Content-Type": "application/json",
    },
)
try:
    with urllib.request.urlopen(request) as response:
        answer = json.load(response)
except urllib.error.HTTPError as error:
    sys.exit(f"{error.code}: {error.read().decode()}")
print(json.dumps(answer, indent=2))
`;
}

function node({ url, body }: SampleRequest): string {
  return `// Node 18 or later: node run.mjs
const url = "${url}";
const body = ${JSON.stringify(body, null, 2)};

const response = await fetch(url, {
  method: "POST",
  headers: {
    Authorization: \`Bearer \${process.env.ASSAY_TOKEN}\`,
    "Content-Type": "application/json",
  },
  body: JSON.stringify(body),
});
if (!response.ok) throw new Error(\`\${response.status}: \${await response.text()}\`);
const answer = await response.json();
console.log(JSON.stringify(answer, null, 2));
`;
}

/** Before version 18, Java reads its source in the platform's encoding, so only ASCII is safe. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function java({ url, body }: SampleRequest): string {
  const literals = (asciiJson(body).match(JAVA_PIECES) ?? []).map((piece) => JSON.stringify(piece));
  return `// Java 11 or later: java Run.java
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

public class Run {
    public static void main(String[] args) throws Exception {
        String url = "${url}";
        String body = String.join("",
            ${literals.join(",\n            ")});

        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Authorization", "Bearer " + System.getenv("ASSAY_TOKEN"))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
        HttpResponse<byte[]> response =
            HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofByteArray());
        System.out.write(response.body());
        System.out.println();
        if (response.statusCode() != 200) System.exit(1);
    }
}
`;
}

/** Whole programs that send the request with the token in ASSAY_TOKEN, print the answer, and fail on a refusal. */
export function writeSamples(request: SampleRequest): Record<Language, string> {
  return { curl: curl(request), python: python(request), node: node(request), java: java(request) };
}
