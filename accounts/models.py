from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    @property
    def name(self) -> str:
        return self.username
