export const TEMPLATES = [
  {
    name: "Sort support tickets",
    hint: "One label, checked for free",
    prompt:
      "Classify this support ticket as billing, bug, feature or other. Answer with the label only.\n\nTicket: {ticket}",
  },
  {
    name: "Extract invoice data",
    hint: "JSON with a response schema",
    prompt:
      "Extract the vendor, invoice number, total and due date (YYYY-MM-DD) from this email as JSON. Use null for a value that is not there.\n\nEmail: {email}",
  },
  {
    name: "Reply to reviews",
    hint: "Starts from a description",
    prompt:
      "I need a prompt that answers a customer's {review} of a {product}. Replies should be warm and specific, stay under 80 words, and never promise a refund.",
  },
];
