import json, os
import openai

client = openai.OpenAI(base_url=os.environ["BASE_URL"], api_key=os.environ["ASSAY_TOKEN"], max_retries=0)
tools = [{"type": "function", "function": {"name": "weather", "parameters": {"type": "object"}}}]


def create(content, **fields):
    return client.chat.completions.create(model=os.environ["MODEL"], messages=[{"role": "user", "content": content}], **fields)


def failing(status):
    try:
        create(status)
    except openai.APIStatusError as error:
        return f"{type(error).__name__} {error.status_code} {str('Scripted' in error.message).lower()}"


print(json.dumps([
    create("plain").choices[0].message.content,
    "".join(chunk.choices[0].delta.content or "" for chunk in create("streamed", stream=True)),
    json.loads(create("tool", tools=tools).choices[0].message.tool_calls[0].function.arguments),
    failing("400"),
    failing("429"),
]))
