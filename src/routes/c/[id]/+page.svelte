<!-- The shell shows the conversation, beside its canvas. -->
