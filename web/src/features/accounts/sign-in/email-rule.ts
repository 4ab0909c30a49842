export const EMAIL_RULE = {
  required: true,
  pattern: /^\s*[^\s@]+@[^\s@]+\.[^\s@]+\s*$/,
  message: "Please enter a valid email address.",
};
