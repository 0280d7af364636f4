"""The settings that name a pretrained model."""

from typing import Annotated

from pydantic import AfterValidator, Field

ENCODERS = {
    "minilm": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "bert": "google-bert/bert-base-uncased",
    "mbert": "google-bert/bert-base-multilingual-cased",
    "mbert_uncased": "google-bert/bert-base-multilingual-uncased",
    "distilmbert": "distilbert/distilbert-base-multilingual-cased",
    "xlmr": "FacebookAI/xlm-roberta-base",
    "xlmr_large": "FacebookAI/xlm-roberta-large",
}
# An alias, a Hub id or a folder.
Source = Annotated[str, Field(min_length=1), AfterValidator(lambda name: ENCODERS.get(name, name))]
# A branch, tag or commit of a Hub model. Training replaces it with the commit's hash.
Revision = Annotated[str | None, Field(min_length=1)]
