# After: ollama pull smollm2:135m-instruct-q8_0. It writes much faster there than on transformers.
backend: openai
model: smollm2:135m-instruct-q8_0
base_url: http://localhost:11434/v1
concurrency: 1
timeout: 600
prompt: {style: logprob, definition: true}
